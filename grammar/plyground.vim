" Vim syntax for plyground scripts. Generated from src/lang/catalogue; see src/lang/reference.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,-,.,/,_
syntax match plygroundCommand /\<\%(diagnose\|evaluate\|compare\|expect\|export\|import\|remove\|review\)\>/
syntax match plygroundCommand /\<\%(source\|agent\|clear\|count\|prove\|reset\|solve\|trace\)\>/
syntax match plygroundCommand /\<\%(train\|until\|watch\|where\|back\|done\|exit\|help\)\>/
syntax match plygroundCommand /\<\%(leaf\|load\|next\|over\|play\|quit\|save\|show\)\>/
syntax match plygroundCommand /\<\%(step\|undo\|log\|new\|put\|set\|why\)\>/
syntax match plygroundSetting /\<\%(count-collisions\|chance-pruning\|reply-limit\|cache-size\|clean-ends\|depth-unit\|iterations\|leaf-range\)\>/
syntax match plygroundSetting /\<\%(root-alpha\|time-limit\|idle-suck\|max-steps\|distance\|opponent\|ordering\|blocked\)\>/
syntax match plygroundSetting /\<\%(chasers\|returns\|threads\|runner\|cache\|depth\|order\|cave\)\>/
syntax match plygroundSetting /\<\%(eval\|root\|seed\|ties\|cut\)\>/
syntax match plygroundKeyword /\<\%(dellacherie\|alpha-beta\|expectimax\|turn-right\|manhattan\|published\|tictactoe\|turn-left\)\>/
syntax match plygroundKeyword /\<\%(worksheet\|connect4\|examples\|features\|settings\|bounded\|classic\|default\)\>/
syntax match plygroundKeyword /\<\%(forward\|genetic\|handout\|history\|min-max\|minimax\|pursuit\|results\)\>/
syntax match plygroundKeyword /\<\%(reverse\|scripts\|session\|shadows\|soonest\|visited\|weights\|action\)\>/
syntax match plygroundKeyword /\<\%(agents\|arcade\|cached\|greedy\|linear\|output\|preset\|qlearn\)\>/
syntax match plygroundKeyword /\<\%(random\|rounds\|strict\|tetris\|vacuum\|wumpus\|allow\|block\)\>/
syntax match plygroundKeyword /\<\%(board\|calls\|carry\|cem10\|climb\|exact\|first\|given\)\>/
syntax match plygroundKeyword /\<\%(human\|local\|logic\|merge\|moves\|plies\|proof\|right\)\>/
syntax match plygroundKeyword /\<\%(rules\|shoot\|stats\|steps\|trees\|value\|worst\|auto\)\>/
syntax match plygroundKeyword /\<\%(bcts\|best\|dfs1\|dfs2\|dirt\|down\|dt10\|dt20\)\>/
syntax match plygroundKeyword /\<\%(game\|gold\|grab\|hard\|left\|line\|mcts\|none\)\>/
syntax match plygroundKeyword /\<\%(pass\|path\|plot\|risk\|skip\|soft\|stay\|stop\)\>/
syntax match plygroundKeyword /\<\%(suck\|tree\|wall\|wary\|weak\|cem\|map\|max\)\>/
syntax match plygroundKeyword /\<\%(min\|nim\|off\|pit\|ab\|as\|kb\|mm\)\>/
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
