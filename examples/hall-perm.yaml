# A hall whose terminals already hold another maker's perm. The paper has the same
# tickets under the same numbers, and no later order of the registry repeats one.
# The file gives the game, the rules and the count. Add --data-only to print nothing.
#
#   producer bingo --file examples/hall-perm.yaml --order riverside-perm
cards-from: hall-perm.csv
registry: riverside
title: Riverside Bingo
footer: Over 18s only. Claims must include the last number called.
style: bold
colour: blue
barcode: true
