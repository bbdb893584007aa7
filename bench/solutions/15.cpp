#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

int main()
{
    int height = 0;
    int width = 0;
    std::cin >> height >> width;

    std::vector<std::string> rows(height);
    for (std::string& row : rows)
    {
        std::cin >> row;
    }

    const std::vector<std::pair<int, int>> directions = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    std::vector<std::vector<int>> lengths(height, std::vector<int>(width, -1));
    std::queue<std::pair<int, int>> pending;

    lengths[0][0] = 1;
    pending.push({0, 0});

    while (!pending.empty())
    {
        const std::pair<int, int> current = pending.front();
        pending.pop();

        for (const auto& direction : directions)
        {
            const int y = current.first + direction.first;
            const int x = current.second + direction.second;

            const bool inside = y >= 0 && y < height && x >= 0 && x < width;
            if (!inside || rows[y][x] != '1' || lengths[y][x] != -1)
            {
                continue;
            }

            lengths[y][x] = lengths[current.first][current.second] + 1;
            pending.push({y, x});
        }
    }

    std::cout << lengths.back().back() << std::endl;
    return 0;
}
