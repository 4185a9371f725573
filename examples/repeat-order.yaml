# A standing order. Each week's books go on from the last serial and card number,
# and no card repeats. Only the order's name changes.
#
#   producer bingo --file examples/repeat-order.yaml --order week-1
#   producer bingo --file examples/repeat-order.yaml --order week-2
series: 100
rules: uk
colours: [blue, orange, green]
registry: social-club
first-serial: next
style: bold
title: Thursday Bingo
price: £3 a book
