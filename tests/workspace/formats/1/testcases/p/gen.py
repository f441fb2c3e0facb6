import random

print(1)
print(random.randint(-9, 9))
