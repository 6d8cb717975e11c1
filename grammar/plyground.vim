" Vim syntax for plyground scripts. Generated from src/lang/catalogue; see src/lang/reference.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,-,.,/,_
syntax match plygroundCommand /\<\%(diagnose\|evaluate\|compare\|expect\|export\|import\|remove\|source\)\>/
syntax match plygroundCommand /\<\%(agent\|clear\|count\|reset\|solve\|trace\|train\|until\)\>/
syntax match plygroundCommand /\<\%(watch\|back\|done\|exit\|help\|load\|next\|over\)\>/
syntax match plygroundCommand /\<\%(play\|quit\|save\|show\|step\|undo\|log\|new\)\>/
syntax match plygroundCommand /\<\%(put\|set\|why\)\>/
syntax match plygroundSetting /\<\%(count-collisions\|chance-pruning\|reply-limit\|cache-size\|clean-ends\|depth-unit\|iterations\|leaf-range\)\>/
syntax match plygroundSetting /\<\%(root-alpha\|time-limit\|idle-suck\|max-steps\|distance\|opponent\|ordering\|blocked\)\>/
syntax match plygroundSetting /\<\%(chasers\|returns\|threads\|runner\|cache\|depth\|order\|cave\)\>/
syntax match plygroundSetting /\<\%(root\|seed\|ties\|cut\)\>/
syntax match plygroundKeyword /\<\%(dellacherie\|alpha-beta\|turn-right\|manhattan\|published\|tictactoe\|turn-left\|connect4\)\>/
syntax match plygroundKeyword /\<\%(examples\|settings\|bounded\|classic\|default\|forward\|genetic\|handout\)\>/
syntax match plygroundKeyword /\<\%(history\|min-max\|minimax\|pursuit\|results\|reverse\|scripts\|session\)\>/
syntax match plygroundKeyword /\<\%(shadows\|soonest\|visited\|weights\|action\|agents\|arcade\|cached\)\>/
syntax match plygroundKeyword /\<\%(greedy\|output\|preset\|qlearn\|random\|rounds\|strict\|tetris\)\>/
syntax match plygroundKeyword /\<\%(vacuum\|wumpus\|allow\|block\|board\|calls\|carry\|climb\)\>/
syntax match plygroundKeyword /\<\%(exact\|first\|given\|human\|local\|logic\|merge\|moves\)\>/
syntax match plygroundKeyword /\<\%(plies\|right\|rules\|shoot\|stats\|trees\|value\|worst\)\>/
syntax match plygroundKeyword /\<\%(auto\|bcts\|best\|dfs1\|dfs2\|dirt\|down\|dt10\)\>/
syntax match plygroundKeyword /\<\%(dt20\|game\|gold\|grab\|hard\|leaf\|left\|line\)\>/
syntax match plygroundKeyword /\<\%(mcts\|none\|pass\|path\|plot\|risk\|skip\|soft\)\>/
syntax match plygroundKeyword /\<\%(stay\|stop\|suck\|tree\|wall\|weak\|map\|max\)\>/
syntax match plygroundKeyword /\<\%(min\|nim\|off\|pit\|ab\|as\|mm\|on\)\>/
syntax match plygroundKeyword /\<\%(up\)\>/
syntax match plygroundNumber /\<-\=\d[0-9.,]*\a*\>/
syntax match plygroundOption /\<\k\+\ze=/
syntax match plygroundExample /@\k\+/
syntax match plygroundComment /#.*$/
syntax region plygroundString start=/"/ skip=/\\./ end=/"/ oneline
syntax region plygroundBlock start=/\z("\{3,}\)/ end=/\z1/
syntax sync fromstart

highlight default link plygroundCommand Statement
highlight default link plygroundSetting Identifier
highlight default link plygroundKeyword Type
highlight default link plygroundOption Identifier
highlight default link plygroundNumber Number
highlight default link plygroundExample String
highlight default link plygroundString String
highlight default link plygroundBlock String
highlight default link plygroundComment Comment

let b:current_syntax = "plyground"
