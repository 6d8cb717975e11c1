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
syntax match plygroundKeyword /\<\%(dellacherie\|alpha-beta\|turn-right\|manhattan\|published\|tictactoe\|turn-left\|connect4\)\>/
syntax match plygroundKeyword /\<\%(examples\|settings\|classic\|default\|forward\|genetic\|handout\|history\)\>/
syntax match plygroundKeyword /\<\%(min-max\|minimax\|pursuit\|results\|scripts\|session\|shadows\|soonest\)\>/
syntax match plygroundKeyword /\<\%(visited\|weights\|action\|arcade\|cached\|greedy\|output\|preset\)\>/
syntax match plygroundKeyword /\<\%(qlearn\|random\|rounds\|strict\|tetris\|vacuum\|wumpus\|allow\)\>/
syntax match plygroundKeyword /\<\%(block\|board\|calls\|carry\|climb\|exact\|first\|human\)\>/
syntax match plygroundKeyword /\<\%(local\|logic\|merge\|moves\|plies\|right\|rules\|shoot\)\>/
syntax match plygroundKeyword /\<\%(stats\|trees\|value\|auto\|bcts\|dfs1\|dfs2\|dirt\)\>/
syntax match plygroundKeyword /\<\%(down\|dt10\|dt20\|gold\|grab\|leaf\|left\|line\)\>/
syntax match plygroundKeyword /\<\%(mcts\|none\|pass\|path\|plot\|risk\|skip\|stay\)\>/
syntax match plygroundKeyword /\<\%(stop\|suck\|tree\|wall\|weak\|map\|nim\|off\)\>/
syntax match plygroundKeyword /\<\%(pit\|ab\|as\|mm\|on\|up\)\>/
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
