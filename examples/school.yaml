# 200 tickets for a school's bingo night, from an office printer: six to a sheet
# of A4, cut apart and sold one by one. The order is rounded up to 34 full sheets.
# The export has the call sheet, numbers to draw from a bag, and a checking book.
#
#   producer bingo --file examples/school.yaml --order school
#   puzzle export out/school --for hall -o school-hall
cards: 200
on: 1
series-per-sheet: 6
gutter: 0
rules: uk
style: bold
colour: blue
title: School Bingo Night
price: £1
footer: Thank you for supporting our school.
