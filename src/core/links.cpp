#include "carom/links.hpp"
