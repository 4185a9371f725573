# One evening's paper from an office printer, in black on Letter. No line of five
# numbers is on two cards.
#
#   producer bingo --file examples/fundraiser.yaml
series: 150
unique: lines
paper: Letter
title: School Fundraiser
footer: Thank you for supporting the library.
