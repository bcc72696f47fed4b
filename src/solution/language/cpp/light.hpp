// The part of full.hpp that most solutions need. It is several times quicker to build and to load.
#include <algorithm>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstring>
#include <iostream>
#include <vector>
using namespace std;
#define LJ_PRELUDE
