"""Finds the friend groups in a CSV file of who talks to whom.

Usage: python friend_groups.py [FRIENDS.csv]
"""

import sys
from pathlib import Path

import cutset

path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("friends.csv")
groups = cutset.communities(path, significance=True)

for number, members in enumerate(groups.to_sets()):
    print(f"Group {number}:", ", ".join(sorted(map(str, members))))
print()
print(groups)
