# Worksheets for young children, in Spanish. Words run only across and down.
#
#   producer wordsearch --file examples/spanish-class.yaml
list: animales.txt
lang: es
count: 6
worksheet: true
lowercase: true
shape: cat
size: 13
directions: easy
placement: even
