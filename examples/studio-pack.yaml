# Checks the levels that a game already has, and writes them back with their solutions
# in the form that its engine reads. Level 3 cannot be won, so the sweep fails.
#
#   producer levels --file examples/studio-pack.yaml
pack: unity-pack.json
units: tiles
pack-format: objects
