#pragma once

#include "carom/files.hpp"
#include "carom/json.hpp"
#include "carom/links.hpp"
#include "carom/world.hpp"
