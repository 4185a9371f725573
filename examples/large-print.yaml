# A large-print paperback for Amazon KDP, with its cover. Each column of the table is a
# theme, with six puzzles.
#
#   producer wordsearch --file examples/large-print.yaml
list: nature.csv
header: yes
count: 6
directions: medium
placement: even
title: Out of Doors
author: Tirada Press
paper: 6x9in
large-print: true
kdp: true
cover-colour: green
