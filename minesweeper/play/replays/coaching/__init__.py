"""What a player could have done better: in clicks, in time, and what to practise.

Nothing here is given the layout. It reads the moves, what each showed the player, and their grades.
"""
