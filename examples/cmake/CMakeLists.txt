# Compiles and optimizes each shader in shaders/, into optimized/shaders/ of the build.
cmake_minimum_required(VERSION 3.21)
project(shaders LANGUAGES NONE)

find_package(Spirvana REQUIRED)
spirvana_add_shaders(optimized SOURCES shaders/screen.vert shaders/tonemap.frag)
