# 9,000 faces of 75 balls, 6-on and 10-up: 1,500 books, each page in its own colour.
#
#   producer bingo --file examples/american-charity.yaml --proof
balls: 75
cards: 9000 # of each game
on: 6
games: 10
title: Harvest Charity Bingo
set: A1047
maker: Millbrook Paper Co.

paper: 11x8.5in # Letter, across
output-condition: SWOP
batch: 2500 # 250 books to a file, and so to a carton
