# 500 flyers of four faces, on the sponsor's artwork and in the sponsor's font.
#
#   producer bingo --file examples/sponsor-flyer.yaml --proof
balls: 75
cards: 2000
on: 4
colour: brown
barcode: true
artwork: sponsor.pdf
card-area: 20mm,90mm,170x180mm
font: fonts/LeagueSpartan-Bold.otf

paper: A4
bleed: 3mm
crop-marks: true
