#pragma once

#include "view/gui/widgets.hpp"
#include "view/state/model_view.hpp"

namespace tessera::viewer {

/// The panel's rows about a model. What the user does with them changes `view`.
void lay_out_model_panel(Widgets& widgets, ModelView& view, const FrameTimes& times);

}  // namespace tessera::viewer
