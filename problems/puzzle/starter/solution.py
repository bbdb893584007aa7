def solution(game_board: list[list[int]], table: list[list[int]]) -> int:
    return 0
