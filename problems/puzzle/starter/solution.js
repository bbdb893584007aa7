/**
 * @param {number[][]} game_board
 * @param {number[][]} table
 * @returns {number}
 */
function solution(game_board, table) {
    return 0;
}
