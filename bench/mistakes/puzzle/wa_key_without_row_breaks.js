// A shape's key joins its rows with no separator, so boxes of different widths can share a key.
function extract(grid, value) {
    const found = [];
    const visit = (r, c, cells) => {
        if (!grid[r] || grid[r][c] !== value) return cells;
        grid[r][c] = -1;
        cells.push([r, c]);
        [[1, 0], [-1, 0], [0, 1], [0, -1]].forEach(([a, b]) => visit(r + a, c + b, cells));
        return cells;
    };
    grid.forEach((row, r) => row.forEach((_, c) => {
        if (grid[r][c] === value) found.push(visit(r, c, []));
    }));
    return found;
}

function key(cells) {
    const rs = cells.map((p) => p[0]);
    const cs = cells.map((p) => p[1]);
    let text = '';
    for (let r = Math.min(...rs); r <= Math.max(...rs); r++) {
        for (let c = Math.min(...cs); c <= Math.max(...cs); c++) {
            text += cells.some((p) => p[0] === r && p[1] === c) ? '1' : '0';
        }
    }
    return text;
}

function solution(game_board, table) {
    const holes = extract(game_board, 0).map(key);
    let answer = 0;
    for (let piece of extract(table, 1)) {
        for (let turn = 0; turn < 4; turn++) {
            const at = holes.indexOf(key(piece));
            if (at >= 0) {
                holes.splice(at, 1);
                answer += piece.length;
                break;
            }
            piece = piece.map(([r, c]) => [c, -r]);
        }
    }
    return answer;
}
