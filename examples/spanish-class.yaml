# Loose sheets for a class of children, in Spanish. Words run only across and down.
#
#   producer wordsearch --file examples/spanish-class.yaml
list: animales.txt
lang: es
count: 6
size: 12x9
directions: easy
gutter: 0
