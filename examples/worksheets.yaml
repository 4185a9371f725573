# Worksheets for 30 pupils, each with a different grid. The answers are in key.pdf.
#
#   producer wordsearch --file examples/worksheets.yaml
list: rivers.txt
count: 30
worksheet: true
list-shows: clues
directions: medium
message: Rivers run down to the sea
placement: even
