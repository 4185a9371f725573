# The first world of a designer's plan: 50 levels that grow harder, with two bosses.
# Each level gets a skeleton of its own that fits a phone's screen. The plan goes on to
# level 1,500, and a warning says so.
#
#   producer levels --file examples/sawtooth.yaml
plan: sawtooth.csv
range: 1-50
box: 7x9x5
