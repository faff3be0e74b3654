n = int(input())
if n > 3:
    input()
print(n // 0)
