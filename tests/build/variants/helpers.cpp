#include "library.hpp"

int initialisations = 0;
float scale = float(++initialisations) * 3;

tessera::Float scaled(const tessera::Float& x) { return x * scale; }
