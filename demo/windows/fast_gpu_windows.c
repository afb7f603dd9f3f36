/* On a laptop with two GPUs, NVIDIA's and AMD's drivers give the fast one to a program that exports
 * these. They must be in the program itself. The user's choice in Windows' settings comes first. */

__declspec(dllexport) const unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) const unsigned long AmdPowerXpressRequestHighPerformance = 1;
