# 500 books of six games, 12 tickets to view, with a cover and a printed back.
# Print on both sides of SRA3, perforate, cut each file and stack its two piles.
#
#   producer bingo --file examples/british-club.yaml --proof
cards: 6000 # of each game
on: 12
rules: uk
style: bold
colours: [blue, orange, green, yellow, pink, red]
title: Marigold Pier
footer: Over 18s only
first-serial: 10001
cover: club-cover.pdf
back: club-back.pdf

paper: SRA3
series-per-sheet: 2
cut-size: A4
# Each piece gets half of the gutter as bleed.
gutter: 6mm
cut-and-stack: true
flip: long
batch: 600 # 100 books to a file, and so to a carton
