"""A made-up submission that crashes: it looks for the fleet in the wrong place."""

import json

print(json.loads(input())["fleet"])
