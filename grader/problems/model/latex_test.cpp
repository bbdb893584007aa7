#include "problems/model/latex.hpp"

#include <gtest/gtest.h>

#include "support/base/text.hpp"

namespace grader {
namespace {

TEST(Latex, EveryFormOfMathematicsGoesBetweenDollars) {
  for (const auto& [latex, markdown] : {
           std::pair{R"(if \( a_i \le 5 \), stop)", R"(if $a_i \le 5$, stop)"},
           {"\\(a\n+ b\\)\\(c\\)", "$a + b$ $c$"},
           {"\\begin{verbatim}\n\\( 5%\n\\end{verbatim}\n\\emph{a}", "```\n\\( 5%\n```\n*a*"},
           {R"(\[ x^2 \])", "$$x^2$$"},
           {R"($$a \% b$$ and $c$~d)", R"($$a \% b$$ and $c$ d)"},
           {R"(\begin{equation}\label{one}x = 1\end{equation})", "$$x = 1$$"},
           {R"(\begin{align*}a &= 1\\[2pt]b &= 2\end{align*})",
            R"($$\begin{aligned}a &= 1\\[2pt]b &= 2\end{aligned}$$)"},
           {R"(\[\begin{cases}1\end{cases}\])", R"($$\begin{cases}1\end{cases}$$)"},
       }) {
    EXPECT_EQ(trim(latex_as_markdown(latex)), markdown);
  }
}

}  // namespace
}  // namespace grader
