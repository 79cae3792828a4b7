#pragma once

#include "analysis/statistics.hpp"
