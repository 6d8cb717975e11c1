" Vim syntax for plyground scripts. Generated from src/lang/catalogue; see src/lang/reference.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,-,.,/,_
syntax match plygroundCommand /\<\%(diagnose\|evaluate\|expect\|export\|import\|remove\|source\|clear\)\>/
syntax match plygroundCommand /\<\%(count\|reset\|solve\|trace\|train\|until\|watch\|back\)\>/
syntax match plygroundCommand /\<\%(done\|exit\|help\|load\|next\|over\|play\|quit\)\>/
syntax match plygroundCommand /\<\%(save\|show\|step\|undo\|log\|new\|put\|set\)\>/
syntax match plygroundCommand /\<\%(why\)\>/
syntax match plygroundSetting /\<\%(count-collisions\|chance-pruning\|cache-size\|clean-ends\|depth-unit\|iterations\|root-alpha\|time-limit\)\>/
syntax match plygroundSetting /\<\%(idle-suck\|max-steps\|distance\|blocked\|chasers\|threads\|runner\|cache\)\>/
syntax match plygroundSetting /\<\%(depth\|order\|cave\|seed\|ties\|cut\)\>/
syntax match plygroundKeyword /\<\%(dellacherie\|alpha-beta\|turn-right\|manhattan\|published\|turn-left\|examples\|settings\)\>/
syntax match plygroundKeyword /\<\%(classic\|default\|forward\|genetic\|handout\|history\|min-max\|minimax\)\>/
syntax match plygroundKeyword /\<\%(pursuit\|results\|scripts\|session\|shadows\|soonest\|visited\|weights\)\>/
syntax match plygroundKeyword /\<\%(action\|arcade\|cached\|greedy\|output\|preset\|qlearn\|random\)\>/
syntax match plygroundKeyword /\<\%(rounds\|strict\|tetris\|vacuum\|wumpus\|allow\|block\|board\)\>/
syntax match plygroundKeyword /\<\%(calls\|carry\|climb\|exact\|first\|human\|local\|logic\)\>/
syntax match plygroundKeyword /\<\%(merge\|moves\|plies\|right\|rules\|shoot\|stats\|trees\)\>/
syntax match plygroundKeyword /\<\%(value\|auto\|bcts\|dfs1\|dfs2\|dirt\|down\|dt10\)\>/
syntax match plygroundKeyword /\<\%(dt20\|gold\|grab\|leaf\|left\|line\|mcts\|none\)\>/
syntax match plygroundKeyword /\<\%(pass\|path\|plot\|risk\|skip\|stay\|stop\|suck\)\>/
syntax match plygroundKeyword /\<\%(tree\|wall\|weak\|map\|off\|pit\|ab\|as\)\>/
syntax match plygroundKeyword /\<\%(mm\|on\|up\)\>/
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
