//! The commands that all worlds share, in the order in which help lists them.

use nom::Parser;

use super::{CommandSpec, EXPORTS, Group, Role, VIEWS};
use crate::framework::Ability;
use crate::lang::{Command, Slot, grammar};
use crate::trace::Goal;

/// What most commands have in common.
pub(super) const USUAL: CommandSpec = CommandSpec {
    name: "",
    group: Group::Positions,
    role: Role::Shows,
    lists: &[],
    arguments: &[],
    forms: &[],
    rule: "",
    parse: |_| Err(nom::Err::Error(())),
    summary: "",
    details: "",
    example: "",
    fields: "",
    needs_position: true,
    ability: None,
};

const DEBUGGER: CommandSpec = CommandSpec {
    group: Group::Debugging,
    fields: "as for `trace`",
    ability: Some(Ability::Trace),
    ..USUAL
};

pub(super) static SHARED: &[CommandSpec] = &[
    CommandSpec {
        name: "load",
        role: Role::Loads,
        forms: &[
            "load FILE [NAME=VALUE...] [as WORLD]",
            "load @NAME",
            "load [ ... ]",
            "load \"\"\" ... \"\"\" [NAME=VALUE...] [as WORLD]",
        ],
        rule: r#"( example | name | block ), { load option }, [ "as", world ], { load option }"#,
        parse: grammar::load,
        summary: "load a position from a file, a built-in example, or text that you type",
        details: "plyground works out from the text which world it belongs to; `as WORLD` says so yourself. A tree in \
            brackets needs no quotes. `help examples` lists the built-in positions. Your settings stay as they are, \
            unless the file implies one, as a tree implies its depth. That value holds until you `set` another or \
            load something else.",
        example: "load @duel",
        fields: "`world`, `implied` (an object of settings)",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "new",
        role: Role::Loads,
        forms: &["new WORLD [NAME=VALUE...]"],
        rule: "generated",
        parse: grammar::new,
        summary: "start a game, or generate a random position",
        details: "`help WORLD` lists a world's options. The same `seed=` always gives the same position; without it, the \
            `seed` setting is used.",
        example: "new vacuum rows=6 cols=10 opponents=12 seed=3",
        fields: "as for `load`",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "set",
        role: Role::Changes,
        forms: &[
            "set NAME VALUE",
            "set depth N|auto [plies|rounds]",
            "set preset NAME",
        ],
        rule: r#"assignment | "preset", preset"#,
        parse: grammar::set,
        summary: "change a setting",
        details: "`show settings` lists the settings with their values, and `help NAME` explains one.",
        example: "load @trio; set depth 3 rounds; set cache off",
        fields: "`settings` (an object of those changed)",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "show",
        lists: &[Slot::Keyword("", VIEWS), Slot::View],
        forms: &["show WHAT", "show tree [cached] [ACTION...] [depth N]"],
        rule: r#""tree", subtree | view"#,
        parse: grammar::show,
        summary: "show the board, the search tree, each move's value, and more",
        details: "`show tree` draws the textbook's search, without the cache, for the algorithm of the last `solve`. It \
            shows as many levels as fit a screen. Add actions to open the node that they lead to, `depth N` to see N \
            levels, or `cached` to see the transpositions.",
        example: "load @corridor; set depth 3; show tree; show tree right depth 2; show moves",
        fields: "`board`: `board` (its rows), `to_act`, `actions`, and the world's own; `tree`: `algorithm`, `tree`, and after \
            `solve deepening` `trees`, one for each depth; \
            `moves`: `plies`, `moves` (each `action`, `value`, `best`; in max^n, `values`); `line`: `plies`, `line` (each `agent`, `action`, `value`); \
            `stats`: `nodes`, `util_calls`, `cuts`, `hits`, `threads`, `seconds`, `entries`, `memory`; `visited`: \
            `visited`, `pruned`; `history`: `history` (each `agent`, `action`); `settings`: `settings`; `agents`: `agents`; `features`: `features`, `value`",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "solve",
        role: Role::Answers,
        group: Group::Searching,
        forms: &["solve [ALGORITHM]"],
        rule: "player",
        parse: |input| grammar::agent.map(Command::Solve).parse(input),
        summary: "find the best action and its value",
        details: "`ab` (or `alpha-beta`) is the default. `mm` (or `min-max`, `minimax`, `expectiminimax`) prunes nothing, and `mcts` is \
            Monte Carlo tree search. `negamax`, `pvs` and `deepening` are alpha-beta's variants, as they are taught. You can also name any agent of the loaded world. It prints the action, its \
            value and the number of util calls (`help util`); `set cache off` to get the textbook's number. In the \
            classic games and in your own, it also says who wins (`help outcomes`).",
        example: "load @duel; set depth 8; set cache off; solve ab",
        fields: "`action`, `value`, `util_calls`; with the cache on, `cache_hits`; in the classics and your own games, \
            `outcome` (`win`, `loss`, `draw` or `unknown`, for the side to act) and `ends_in` (plies, or null); under a \
            time limit or in a search to the end, `plies`; in max^n, `values` in place of `value`; in `deepening`, `iterations` (each `plies`, `action`, \
            `value`, `util_calls`); for an agent, `action`, `reason` and the world's own",
        ability: Some(Ability::Rules),
        ..USUAL
    },
    CommandSpec {
        name: "count",
        role: Role::Answers,
        group: Group::Searching,
        forms: &["count [ab|mm]"],
        rule: "[ algorithm ]",
        parse: |input| grammar::algorithm.map(Command::Count).parse(input),
        summary: "compute the exact util-call count without running the full search",
        details: "It prints what `solve` would with the cache off, but counts each repeated subtree only once and reuses \
            the result, within `cache-size`. So it reaches depths that the textbook's search would never finish. If \
            several actions are equally good it names the first, whatever `ties` is.",
        example: "load @corridor; set depth 60; count mm",
        fields: "`action`, `value`, `util_calls` (a decimal string); in a search to the end, `plies`",
        ability: Some(Ability::Search),
        ..USUAL
    },
    CommandSpec {
        name: "analyse",
        group: Group::Searching,
        forms: &["analyse [ab|mm]"],
        rule: "[ algorithm ]",
        parse: |input| grammar::algorithm.map(Command::Analyse).parse(input),
        summary: "show iterative deepening as it goes, and then rank the moves",
        details: "Each depth gets a row with its action, value, nodes, time and principal variation. It goes as deep as \
            `solve`, or until nothing can change. Then it lists the moves, best first. In the classic games and in your \
            own, each has its outcome: \"wins in 3\" counts plies, the move itself included. Ctrl-C keeps the depths \
            that are finished.",
        example: "new tictactoe; step b2 b1; analyse",
        fields: "`action`, `value`, `depths` (each `depth` in plies, `action`, `value`, `line`, `nodes`, `seconds`), `plies` \
            (the depth that every move has reached), `moves` (each `action`, `value`, `outcome`, `ends_in`, as for `solve`)",
        ability: Some(Ability::Search),
        ..USUAL
    },
    CommandSpec {
        name: "review",
        group: Group::Searching,
        forms: &["review"],
        parse: |input| Ok((input, Command::Review)),
        summary: "list the moves of the game so far that threw value away",
        details: "Each move is compared with what `solve` finds in its position under the present settings, whoever played \
            it. A slower win is no mistake, and neither is a move of chance. It starts from the last move, and Ctrl-C \
            keeps the moves that are judged.",
        example: "new tictactoe; step b2 b1 b3 a1; review",
        fields: "`reviewed`, `limited` (the moves for which a limit stopped a search to the end), `findings` (each `step`, \
            `agent`, `action`, `value`, `outcome`, `ends_in`, `instead`, `best_value`, `best_outcome`, `best_ends_in`, \
            `loss`, `plies`)",
        ability: Some(Ability::Search),
        ..USUAL
    },
    CommandSpec {
        name: "why",
        group: Group::Searching,
        forms: &["why ACTION", "why"],
        rule: "[ name ]",
        parse: grammar::why,
        summary: "explain why an action is, or is not, the best",
        details: "It compares the action's value with the best one's, and shows the best play that would follow. On a \
            recording it needs no action: it gives each root move's true value beside what its call returned.",
        example: "load @duel; why left",
        fields: "`plies`, `action`, `value`, `best_action`, `best_value`, `verdict` (`best`, `tie`, `worse` or `chance`), `line`; \
            on a recording, `moves` (each `action`, `returned`, `bound`, `true_value`, `chosen`); in max^n, as for `show moves`",
        ability: Some(Ability::Trace),
        ..USUAL
    },
    CommandSpec {
        name: "diagnose",
        group: Group::Searching,
        forms: &[
            "diagnose [ab|mm] [action=A] [value=V] [calls=N]",
            "diagnose [ab|mm] FILE",
            "diagnose [ab|mm] \"\"\" ... \"\"\"",
            "diagnose RESULT and [ab|mm] [board=FILE] [depth=N] RESULT...",
        ],
        rule: r#"[ algorithm ], result, { "and", [ algorithm ], { place }, result }"#,
        parse: grammar::diagnose,
        summary: "find out why another program's result differs",
        details: "Give the action, value or util calls that the program printed, or its output, in a FILE or pasted. That \
            may be the output of CS188's autograder. `diagnose` tries other conventions, move orders and depths, and the \
            known mistakes. It shows the simplest that give the same result, and what to look for in the code. One result \
            can match by luck, so it says when it is only guessing, and which case to run next. Add that case's result \
            after `and`.",
        example: "load @lecture; diagnose ab calls=9",
        fields: "`simplest` (each `conventions`, `mistakes`, `advice`), `matches` (each an object of the changed settings), `mistakes` (each `mistakes`, `conventions`), `guess`, `next` (`board`, `algorithm`, `depth`), `nearest`, `tried`, `left_out`; for the autograder, also `questions` and `exceptions`",
        ability: Some(Ability::Search),
        ..USUAL
    },
    CommandSpec {
        name: "audit",
        group: Group::Searching,
        forms: &["audit [own-rules=on] [extra-turns=on]"],
        rule: r#"{ ( "own-rules=" | "extra-turns=" ), ( "on" | "off" ) }"#,
        parse: grammar::audit,
        summary: "find the faults in a recording of your own program's search",
        details: "To make a recording, run `plyground audit --out run.jsonl -- python3 main.py` in a shell; your program \
            needs no change. Then `load run.jsonl` here. Each fault comes with its line, its position and what to look \
            for. `own-rules=on` says that your game only looks like tic-tac-toe, Connect Four or chess, and \
            `extra-turns=on` that a side may move twice in a row. Give them to `load` to make them hold for `until fault` \
            and the page too. `help recording` says what else works on a recording.",
        example: "load @tie; audit",
        fields: "`verdict`, `searches`, `calls`, `checked`, `unchecked`, `faults`, `advice`, as for `plyground audit`",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "compare",
        forms: &["compare [ab|mm] FILE", "compare [ab|mm] \"\"\" ... \"\"\""],
        rule: "[ algorithm ], ( name | block )",
        parse: grammar::compare,
        summary: "find the first leaf at which your program's search differs",
        details: "Make your program print a line for each util call: the actions and the value, as in `left up stop = 0`, \
            or only one of the two. Other lines are skipped. Your program may try its moves in any order. The debugger opens at the first call that differs.",
        example: "load @corridor; set depth 1; compare \"\"\"\nleft = 0\nstop = 0\n\"\"\"",
        fields: "`agrees`, `reordered`; if it differs, `leaf` (from 1), `expected` and `got` (each `path` and `value` where known, or null past the end), `cause`",
        ability: Some(Ability::Search),
        ..DEBUGGER
    },
    CommandSpec {
        name: "clear",
        role: Role::Changes,
        group: Group::Searching,
        forms: &["clear cache|session"],
        rule: r#""cache" | "session""#,
        parse: grammar::clear,
        summary: "empty the cache, or start over",
        details: "`clear session` forgets the position, the settings, and all weights and results.",
        example: "clear cache",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "trace",
        forms: &["trace [ALGORITHM]"],
        lists: &[Slot::Keyword("", super::TRACED)],
        rule: "[ traced ]",
        parse: grammar::trace,
        summary: "step through a search in the debugger",
        details: "The debugger runs the textbook's algorithm, and stops each time it enters a node, scores a leaf, returns \
            a value or makes a cut-off. In `mcts` it stops at `select`, `expand`, `simulate` and `backup`. \
            `next`, or Enter alone at the prompt, goes on. It closes with `done`, or \
            when the position or a setting changes. On a recording, it steps through the calls that your program made.",
        example: "load @corridor; set depth 2; trace ab; next 2; until cut; back; done",
        fields: "`stop`, `event` (`enter`, `leaf`, `return` or `cut`), `path`, `alpha`, `beta`, `value`, `pruned`, \
            `util_calls`, `finished`; in max^n, `values`; in `deepening`, `plies`; in `mcts`, `stop`, `event`, `iteration`, `path`, \
            `scores` (for each choice on the path, each child's `action`, `visits`, `exploitation`, `exploration` and `score`), \
            `exploration`, `playout`, `value`, `util_calls`, `finished`",
        ..DEBUGGER
    },
    CommandSpec {
        name: "next",
        forms: &["next [N]"],
        rule: "[ number ]",
        parse: |input| {
            grammar::times
                .map(|times| Command::Debug(Goal::Forward(times)))
                .parse(input)
        },
        summary: "go forward to the next stop, or by N stops",
        example: "load @corridor; trace; next; next 3",
        ..DEBUGGER
    },
    CommandSpec {
        name: "back",
        forms: &["back [N]"],
        rule: "[ number ]",
        parse: |input| {
            grammar::times
                .map(|times| Command::Debug(Goal::Back(times)))
                .parse(input)
        },
        summary: "go back to the previous stop, or by N stops",
        example: "load @corridor; trace; next 3; back",
        ..DEBUGGER
    },
    CommandSpec {
        name: "over",
        forms: &["over"],
        parse: |input| Ok((input, Command::Debug(Goal::Over))),
        summary: "run until the current node is finished",
        example: "load @corridor; trace; next; over",
        ..DEBUGGER
    },
    CommandSpec {
        name: "until",
        forms: &["until cut|leaf|fault", "until calls N", "until ACTION..."],
        rule: r#""cut" | "leaf" | "fault" | "calls", number | name, { name }"#,
        parse: grammar::until,
        summary: "run to the next cut-off or leaf, to a util call, or to a node",
        details: "The actions lead from the root to the node. If that node is pruned, it stops at the cut-off that prunes \
            it. If the call or the node lies earlier, it goes back. In a recording, `until fault` runs to the end of the \
            call at which the first fault was seen, and explains it. In `mcts`, it also takes the name of a phase, and runs to the \
            next iteration that comes to a node.",
        example: "load @corridor; trace; until leaf; until cut; until calls 3; until right left",
        ..DEBUGGER
    },
    CommandSpec {
        name: "where",
        forms: &["where"],
        parse: |input| Ok((input, Command::Where)),
        summary: "show the tree so far, with α and β for each unfinished node",
        example: "load @exam; trace; until C F; where",
        fields: "`stop`, `tree` (as for `show tree`; a node may be `current`, `open` or `waiting`)",
        ..DEBUGGER
    },
    CommandSpec {
        name: "done",
        forms: &["done"],
        parse: |input| Ok((input, Command::Done)),
        summary: "close the debugger",
        example: "load @corridor; trace; done",
        fields: "",
        ..DEBUGGER
    },
    CommandSpec {
        name: "step",
        role: Role::Changes,
        group: Group::Playing,
        forms: &["step [ACTION... | N]", "step AGENT [N]"],
        rule: "[ number | name, { name } ]",
        parse: grammar::step,
        summary: "play the actions that you name, or let the computer move",
        details: "Without an action, whoever is to move chooses one: a searching player takes what `solve` would print, \
            and a random one follows the `seed` setting. `step N` plays N such actions. `step AGENT` lets that agent \
            play the side that is to move.",
        example: "load @duel; step right; step; step 2",
        fields: "`played` (each `agent`, `action`), and those of `show board`",
        ability: Some(Ability::Rules),
        ..USUAL
    },
    CommandSpec {
        name: "undo",
        role: Role::Changes,
        group: Group::Playing,
        forms: &["undo [N]"],
        rule: "[ number ]",
        parse: |input| grammar::times.map(Command::Undo).parse(input),
        summary: "take back the last action or edit, or the last N",
        details: "Random choices are taken back too, so stepping again gives the same actions.",
        example: "load @duel; step 3; undo 2",
        fields: "`undone`, and those of `show board`",
        ability: Some(Ability::Rules),
        ..USUAL
    },
    CommandSpec {
        name: "reset",
        role: Role::Changes,
        group: Group::Playing,
        forms: &["reset"],
        parse: |input| Ok((input, Command::Reset)),
        summary: "go back to the position that was loaded",
        example: "load @duel; step 3; reset",
        fields: "as for `undo`",
        ability: Some(Ability::Rules),
        ..USUAL
    },
    CommandSpec {
        name: "agent",
        role: Role::Changes,
        group: Group::Playing,
        forms: &[
            "agent NAME AGENT [NAME=VALUE...]",
            "agent NAME run=\"COMMAND\" [in=FOLDER]",
        ],
        rule: r#"new name, ( agent name, { own option } | { program option }, "run=", word, { program option } )"#,
        parse: grammar::name_agent,
        summary: "name an agent with its own settings, or add a program as an agent",
        details: "An agent is a computer player. You can use the new name wherever a built-in agent's goes, and `set \
            opponent NAME` makes it play MIN. A script may start a program only under `--allow-run`.",
        example: "load @duel; agent deep ab depth=12; agent hasty ab depth=2; set opponent hasty; play deep",
        fields: "`agent`",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "play",
        role: Role::Changes,
        group: Group::Playing,
        forms: &["play [AGENT]"],
        rule: "player",
        parse: |input| grammar::agent.map(Command::Play).parse(input),
        summary: "let the computer play the game to its end",
        details: "AGENT plays MAX. The position and the settings decide who plays the other sides. The game stops early \
            after `max-steps` actions, or if it would repeat for ever. To make a move yourself, use `step ACTION` or \
            `watch human`.",
        example: "load @duel; play",
        fields: "`ending` (`over`, `repeated` or `max-steps`), and those of `step`",
        ability: Some(Ability::Rules),
        ..USUAL
    },
    CommandSpec {
        name: "watch",
        role: Role::Interacts,
        group: Group::Playing,
        forms: &["watch [AGENT]", "watch human"],
        rule: r#""human" | player"#,
        parse: grammar::watch,
        summary: "watch a game on the full screen, or play it yourself",
        details: "With `human`, you play by the keys that the screen lists. Space or `p` pauses, `n` plays one action, `u` \
            takes one back, and `+` and `-` change the speed. `q` returns to the prompt, and keeps the game so far. \
            It needs a terminal.",
        example: "load @duel; watch human",
        fields: "as for `show board`",
        ability: Some(Ability::Agents),
        ..USUAL
    },
    CommandSpec {
        name: "evaluate",
        group: Group::Playing,
        forms: &["evaluate AGENT... [games=N] [seed=S] [boards=PATH]"],
        rule: r#"{ agent name, { agent option } }, agent name, { "games=", number | "seed=", number | "boards=", word | agent option }"#,
        parse: grammar::evaluate,
        summary: "play many games with each agent, and rank the agents",
        details: "Each agent plays 100 games, unless you give `games=`. With `boards=`, it plays each position in that \
            folder once. Game number g, counted from 0, uses the seed S+g, so the results do not depend on the \
            number of threads. Options after the last agent apply to all of them; options after an earlier agent, \
            only to that one. Copies of a game do not shrink the standard error, and there is none if all the games are \
            the same; `match` varies the opening. Ctrl-C keeps the games finished so far.",
        example: "load @drifter; set depth 4; set max-steps 200; evaluate ab greedy random games=10",
        fields: "`games`, `seed`, `results` (for each agent: `agent`; `distinct`, its number of different games; for each quantity X, `mean_X`, `X_error`, and `X` \
            with one number a game; for each outcome, its number of games; with a program, `failed`)",
        ability: Some(Ability::Agents),
        ..USUAL
    },
    CommandSpec {
        name: "match",
        role: Role::Changes,
        group: Group::Playing,
        forms: &["match AGENT [NAME=VALUE...] AGENT [NAME=VALUE...] [games=N] [seed=S]"],
        rule: r#"agent name, { "games=", number | "seed=", number | own option }, agent name, { "games=", number | "seed=", number | own option }"#,
        parse: grammar::play_match,
        summary: "play two agents against each other, and estimate their Elo difference",
        details: "They play 100 games, unless you give `games=`. Each pair of games starts with a different random opening \
            from the current position, and the agents change sides within the pair. An option such as `depth=4` belongs \
            to the agent that it follows. Results are the first agent's, and the 95% interval is over the pairs. A game \
            that repeats or comes to `max-steps` is a draw; in the vacuum world the score decides it, and in pursuit the \
            runner has won. A program that fails loses that game. Ctrl-C keeps the finished pairs, and `replay` loads a game.",
        example: "new tictactoe; match ab depth=4 random games=20",
        fields: "`agents`, `games`, `wins`, `draws`, `losses`, `elo`, `elo_low`, `elo_high`, `pairs` (how many gave 0, 0.5, 1, \
            1.5 and 2 points), `seed`, `results` (each `game`, `side`, `result`, `ending`, `opening`, and `actions`, which \
            begin with the opening)",
        ability: Some(Ability::Matches),
        ..USUAL
    },
    CommandSpec {
        name: "replay",
        role: Role::Changes,
        group: Group::Playing,
        forms: &["replay N"],
        rule: "number",
        parse: grammar::replay,
        summary: "load a game of the last `match`",
        details: "Game number N, counted from 1, takes the place of whatever was played since the match. `review`, `undo` \
            and `save` then work on it.",
        example: "new tictactoe; match random ab games=4; replay 2; review",
        fields: "`game`, and those of `step`",
        ability: Some(Ability::Matches),
        ..USUAL
    },
    CommandSpec {
        name: "train",
        role: Role::Changes,
        group: Group::Playing,
        forms: &["train AGENT [NAME=VALUE...]"],
        rule: "training",
        parse: grammar::train,
        summary: "let an agent learn, and plot its progress",
        details: "`help AGENT` lists an agent's options. `train cem` makes a new named agent. Ctrl-C keeps the best \
            weights so far.",
        example: "new tetris rows=10; train qlearn games=5",
        fields: "`agent`, `weights`, `curve`",
        ability: Some(Ability::Training),
        ..USUAL
    },
    CommandSpec {
        name: "expect",
        role: Role::Expects,
        group: Group::Scripts,
        forms: &["expect action|value|calls X", "expect output FILE"],
        rule: r#""action", name | "value", decimal | "calls", number | "output", name"#,
        parse: grammar::expect,
        summary: "check the result of the last `solve` or `count`, and fail if it differs",
        details: "This turns a script into a test. A value is compared to two decimals, or to more if X has more. `expect \
            calls` needs the cache off.",
        example: "load @corridor; set cache off; set depth 2; solve mm; expect action left; expect calls 16",
        fields: "`met`",
        ability: Some(Ability::Rules),
        ..USUAL
    },
    CommandSpec {
        name: "export",
        role: Role::Writes,
        lists: &[
            Slot::Keyword("", EXPORTS),
            Slot::Export,
            Slot::View,
            Slot::Document,
        ],
        group: Group::Scripts,
        forms: &[
            "export WHAT FILE [replace=on]",
            "export tree|steps FILE [cached] [ACTION...] [depth N] [NAME=VALUE...]",
            "export worksheet|where FILE [NAME=VALUE...]",
        ],
        rule: r#"( "tree" | "steps" ), destination, { figure option }, subtree, { figure option } | ( "worksheet" | "where" ), destination, { figure option } | exported, destination"#,
        parse: grammar::export,
        summary: "write a figure, a page, a position, results or weights to a file",
        details: "The file's ending picks the format. A figure of a tree takes the options `title=TEXT|off`, `legend=off`, \
            `windows=off`, `actions=on|off` and `positions=on`, and a worksheet also `solution=on`. A board, a cave \
            or a tree in a `.txt` file can be loaded again. A file is written completely or not at all. An existing \
            file is replaced only if plyground wrote it and it has not changed since, if it has the same content \
            already, or if you add `replace=on`.",
        example: "load @corridor; set depth 2; export tree tree.svg; export board board.svg",
        fields: "`file`; for numbered figures, `files`",
        ..USUAL
    },
    CommandSpec {
        name: "import",
        role: Role::Changes,
        group: Group::Scripts,
        forms: &["import WHAT FILE", "import WHAT \"\"\" ... \"\"\""],
        rule: "document, ( name | block )",
        parse: grammar::import,
        summary: "read back weights or rules that `export` wrote",
        example: "new tetris; export weights weights.txt; import weights weights.txt",
        fields: "`imported`",
        ability: Some(Ability::Importing),
        ..USUAL
    },
    CommandSpec {
        name: "save",
        role: Role::Writes,
        group: Group::Scripts,
        forms: &["save FILE [replace=on]"],
        rule: "destination",
        parse: grammar::save,
        summary: "write a script that rebuilds this session",
        details: "`source FILE` runs it. It holds the first position, and then each setting, edit and action in order. An existing file \
            is replaced only if plyground wrote it and it has not changed since, if it has the same content already, \
            or if you add `replace=on`.",
        example: "load @duel; step 2; save game.plyg",
        fields: "`file`",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "source",
        role: Role::Sources,
        group: Group::Scripts,
        forms: &["source FILE"],
        rule: "name",
        parse: |input| grammar::path.map(Command::Source).parse(input),
        summary: "run a script in this session",
        details: "Paths in a script are relative to the script's folder. If any command fails, the session goes back to \
            how it was before.",
        example: "load @duel; step 2; save game.plyg; source game.plyg",
        fields: "`file`, after the objects of the script's own commands",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "log",
        role: Role::Writes,
        group: Group::Scripts,
        forms: &["log FILE", "log off"],
        rule: r#""off" | name"#,
        parse: grammar::log,
        summary: "append the commands and their output to a file",
        example: "log session.txt; load @duel; log off",
        fields: "`file` (null when off)",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "help",
        group: Group::Scripts,
        forms: &["help [TOPIC]"],
        rule: "[ topic, { name } ]",
        parse: grammar::help,
        summary: "explain a command, a setting, a world or a term",
        example: "help alpha-beta",
        fields: "`text`",
        needs_position: false,
        ..USUAL
    },
    CommandSpec {
        name: "quit",
        role: Role::Changes,
        group: Group::Scripts,
        forms: &["quit"],
        parse: |input| Ok((input, Command::Quit)),
        summary: "leave plyground; `exit` and Ctrl-D do the same",
        example: "quit",
        needs_position: false,
        ..USUAL
    },
];
