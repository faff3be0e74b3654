import re
import sys

course = None
for line in sys.stdin:
    key, *words = re.sub(r"^- |[][{}:,]", " ", line).split()
    if key == "name":
        course = words[0]
    elif key.isdigit() and course:
        print(course, key, words[0])
        course = None
