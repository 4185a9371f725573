# 20 levels for a game in which three tiles make a set, with a tray of seven.
#
#   producer levels --file examples/triples.yaml
range: 1-20
match: 3
free: cover
box: 6x7x4
