#pragma once

#include "problems/inference/probing/probe.hpp"

namespace grader::probing {

/// If the validator takes that text apart as one or a few numbers, an order for each of them. Their
/// decimal places and bounds come from asking it about other texts.
Orders numbers_in(const Read& read, Probe& probe, const Orders& orders);

}  // namespace grader::probing
