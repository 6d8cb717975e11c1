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
syntax match plygroundKeyword /\<\%(pursuit\|results\|scripts\|shadows\|soonest\|visited\|weights\|action\)\>/
syntax match plygroundKeyword /\<\%(arcade\|cached\|greedy\|output\|preset\|qlearn\|random\|rounds\)\>/
syntax match plygroundKeyword /\<\%(strict\|tetris\|vacuum\|wumpus\|allow\|block\|board\|calls\)\>/
syntax match plygroundKeyword /\<\%(carry\|climb\|exact\|first\|human\|local\|logic\|merge\)\>/
syntax match plygroundKeyword /\<\%(moves\|plies\|right\|rules\|shoot\|stats\|trees\|value\)\>/
syntax match plygroundKeyword /\<\%(auto\|bcts\|dfs1\|dfs2\|dirt\|down\|dt10\|dt20\)\>/
syntax match plygroundKeyword /\<\%(gold\|grab\|leaf\|left\|line\|mcts\|none\|pass\)\>/
syntax match plygroundKeyword /\<\%(path\|plot\|risk\|skip\|stay\|stop\|suck\|tree\)\>/
syntax match plygroundKeyword /\<\%(wall\|weak\|map\|off\|pit\|ab\|as\|mm\)\>/
syntax match plygroundKeyword /\<\%(on\|up\)\>/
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
