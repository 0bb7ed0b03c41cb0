"""What a player could have done better: in clicks, in time, and what to practise.

Nothing here is given the layout. It reads the moves, and what each of them showed the player.
"""
