# Builds the programs that tests/run starts.

build/unit-tests:
