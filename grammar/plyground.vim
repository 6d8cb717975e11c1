" Vim syntax for plyground scripts. Generated from src/lang/catalogue; see src/lang/reference.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,-,.,/,_
syntax match plygroundCommand /\<\%(diagnose\|evaluate\|compare\|expect\|export\|import\|remove\|source\)\>/
syntax match plygroundCommand /\<\%(clear\|count\|reset\|solve\|trace\|train\|until\|watch\)\>/
syntax match plygroundCommand /\<\%(back\|done\|exit\|help\|load\|next\|over\|play\)\>/
syntax match plygroundCommand /\<\%(quit\|save\|show\|step\|undo\|log\|new\|put\)\>/
syntax match plygroundCommand /\<\%(set\|why\)\>/
syntax match plygroundSetting /\<\%(count-collisions\|chance-pruning\|cache-size\|clean-ends\|depth-unit\|iterations\|leaf-range\|root-alpha\)\>/
syntax match plygroundSetting /\<\%(time-limit\|idle-suck\|max-steps\|distance\|ordering\|blocked\|chasers\|returns\)\>/
syntax match plygroundSetting /\<\%(threads\|runner\|cache\|depth\|order\|cave\|root\|seed\)\>/
syntax match plygroundSetting /\<\%(ties\|cut\)\>/
syntax match plygroundKeyword /\<\%(dellacherie\|alpha-beta\|turn-right\|manhattan\|published\|tictactoe\|turn-left\|connect4\)\>/
syntax match plygroundKeyword /\<\%(examples\|settings\|bounded\|classic\|default\|forward\|genetic\|handout\)\>/
syntax match plygroundKeyword /\<\%(history\|min-max\|minimax\|pursuit\|results\|reverse\|scripts\|session\)\>/
syntax match plygroundKeyword /\<\%(shadows\|soonest\|visited\|weights\|action\|arcade\|cached\|greedy\)\>/
syntax match plygroundKeyword /\<\%(output\|preset\|qlearn\|random\|rounds\|strict\|tetris\|vacuum\)\>/
syntax match plygroundKeyword /\<\%(wumpus\|allow\|block\|board\|calls\|carry\|climb\|exact\)\>/
syntax match plygroundKeyword /\<\%(first\|given\|human\|local\|logic\|merge\|moves\|plies\)\>/
syntax match plygroundKeyword /\<\%(right\|rules\|shoot\|stats\|trees\|value\|worst\|auto\)\>/
syntax match plygroundKeyword /\<\%(bcts\|best\|dfs1\|dfs2\|dirt\|down\|dt10\|dt20\)\>/
syntax match plygroundKeyword /\<\%(gold\|grab\|hard\|leaf\|left\|line\|mcts\|none\)\>/
syntax match plygroundKeyword /\<\%(pass\|path\|plot\|risk\|skip\|soft\|stay\|stop\)\>/
syntax match plygroundKeyword /\<\%(suck\|tree\|wall\|weak\|map\|max\|min\|nim\)\>/
syntax match plygroundKeyword /\<\%(off\|pit\|ab\|as\|mm\|on\|up\)\>/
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
