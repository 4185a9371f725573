# A book of 20 puzzles from one list, with the answers at the back.
#
#   producer wordsearch --file examples/chess-book.yaml
list: chess-champions.txt
count: 20
placement: even
title: World Chess Champions
