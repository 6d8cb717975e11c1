//! A paragraph on each kind of agent, for `help` and the panel of `watch`.

pub const SEARCHING: &str = "Depth-first search tries every way to drop the piece, and scores the well that each leaves: full rows \
count for it, and holes, height and a ragged crest against. `dfs2` tries the previewed piece after each, and so finds drops that \
only pay off a move later.";

pub const CLIMBING: &str = "Local search looks at a few drops, not at all. It starts from the best single one; each restart climbs \
from a random drop to a better neighbour, until there is none. Only these peaks are tried with the preview, so it can miss the \
best pair.";

pub const RULES: &str = "A knowledge base says on which shapes of the crest each rotation rests without leaving a hole. Of the \
facts that match, the one that lands lowest fires. It weighs nothing, and asks `dfs1` when no fact matches.";

pub const SAMPLING: &str = "Monte Carlo tree search plays many short games from here: the two known pieces, and then a random one. \
Drops that did well are tried more often, and the most tried is played.";

pub const REINFORCEMENT: &str = "Q-learning takes a drop's worth to be a weighted sum of four features. It mostly plays the best \
drop and sometimes a random one, and after each it nudges the weights by how the reward differed from what it expected.";

pub const EVOLUTION: &str = "A genetic algorithm keeps a population of weights. Each plays some games as `dfs2`; the better half \
survives, and breeds the other half by mixing two parents, with a rare mutation.";

pub const CONTROLLER: &str = "A research controller plays the drop with the highest weighted sum of a few features, with no search \
and no preview. Its strength is in the features, which tell how hard the well will be to fill, and in weights that were tuned \
over millions of games.";

pub const CROSS_ENTROPY: &str = "The cross-entropy method draws many sets of weights about a mean, lets each play, and moves the \
mean to the best third. The agent that it leaves plays the drop with the highest weighted sum, with no search and no preview.";

pub const LINEAR: &str = "A linear agent plays the drop with the highest weighted sum of features; one that is left out weighs 0. \
Its weights are yours, or `train cem` made them. `show weights` says what each feature measures.";
