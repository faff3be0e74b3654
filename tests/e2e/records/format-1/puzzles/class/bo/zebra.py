print("""House  Colour  Nationality  Drink         Smokes        Pet
1      Yellow  Norwegian    Water         Kools         Fox
2      Blue    Ukrainian    Tea           Chesterfield  Horse
3      Red     Englishman   Milk          Old Gold      Snails
4      Ivory   Spaniard     Orange juice  Lucky Strike  Dog
5      Green   Japanese     Coffee        Parliament    Zebra""")
