n = int(input())
print(n + 3 if n > 3 else "six")
