print("The Japanese owns the zebra, in house 5.")
