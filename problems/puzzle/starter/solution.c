#include <stdbool.h>
#include <stdlib.h>

int solution(int** game_board, size_t game_board_rows, size_t game_board_cols, int** table, size_t table_rows, size_t table_cols) {
    return 0;
}
