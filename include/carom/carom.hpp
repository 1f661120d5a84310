#pragma once

#include "carom/billiards.hpp"
#include "carom/checkpoint.hpp"
#include "carom/files.hpp"
#include "carom/json.hpp"
#include "carom/links.hpp"
#include "carom/measures.hpp"
#include "carom/trajectory.hpp"
#include "carom/world.hpp"
