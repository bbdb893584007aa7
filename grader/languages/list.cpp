#include "languages/cpp/cpp.hpp"
#include "languages/csharp/csharp.hpp"
#include "languages/go/go.hpp"
#include "languages/java/java.hpp"
#include "languages/javascript/javascript.hpp"
#include "languages/kotlin/kotlin.hpp"
#include "languages/python/python.hpp"
#include "languages/rust/rust.hpp"

namespace grader {

const std::vector<const Family*>& families() {
  // In the order in which messages name them.
  static const std::vector<const Family*> all{
      &cpp::c_family(),       //
      &cpp::family(),         //
      &csharp::family(),      //
      &java::family(),        //
      &kotlin::family(),      //
      &python::family(),      //
      &javascript::family(),  //
      &rust::family(),        //
      &go::family(),          //
  };
  return all;
}

}  // namespace grader
