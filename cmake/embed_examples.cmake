# Writes OUTPUT, a C++ file that holds every YAML and CSV file under FOLDER.
cmake_minimum_required(VERSION 3.24)
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*.yaml ${FOLDER}/*.csv)
set(entries "")
foreach(path IN LISTS paths)
  file(READ ${FOLDER}/${path} text)
  string(APPEND entries "      {\"${path}\", R\"example(${text})example\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"cli/examples.hpp\"

std::vector<fuzzysim::cli::Example> fuzzysim::cli::examples() {
  return {
${entries}  };
}
")
