#pragma once

#include <QSize>

#include <filesystem>
#include <functional>

class QPaintDevice;

namespace gw::ui {

/// Throws InputError unless the name ends in .png, .svg or .pdf.
void checkPictureName(const std::filesystem::path& path);

/// Writes what `paint` draws on `size` pixels, in the format that the name asks for, whole or not at all.
/// A PNG has `scale` dots for each pixel. Throws InputError.
void writePicture(const std::filesystem::path& path, QSize size, double scale,
                  const std::function<void(QPaintDevice&)>& paint);

} // namespace gw::ui
