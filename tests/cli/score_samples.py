"""Text that several tests of `diceyut score` use. The two games score 50 and 42."""

GAMES = "5,5,5\n5,1,2\n"
HEADER = "r1,r2,r3\n"
WIDE = '이름,r1,r2,r3,dice\n"김, 철수",5,5,5,555\n영희,5,1,2,"5,1,2"\n'
