#pragma once

#include "cutset/bisect.hpp"
#include "cutset/build.hpp"
#include "cutset/communities.hpp"
#include "cutset/error.hpp"
#include "cutset/graph.hpp"
#include "cutset/info.hpp"
#include "cutset/mincut.hpp"
#include "cutset/partition.hpp"
#include "cutset/picture.hpp"
#include "cutset/score.hpp"
#include "cutset/spectrum.hpp"
