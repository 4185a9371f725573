# A large-print paperback. Each column of the table is a theme, with four puzzles.
#
#   producer wordsearch --file examples/large-print.yaml
list: nature.csv
header: yes
count: 4
directions: medium
title: Out of Doors
paper: 6x9in
large-print: true
