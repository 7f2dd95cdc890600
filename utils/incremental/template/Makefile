# The rules of docs/cmake.md, for the sources in app/. OUT is the build folder.
$(shell hipshift build --rescan $(OUT)/hipshift-mirror)

all: $(patsubst %,$(OUT)/%.cpp.o,a b extra)
$(OUT)/%.cpp: app/%.cpp | $(OUT)/generated/generated.h
	@echo Porting $<
	@hipshift build $< -Iapp/inc1 -Iapp/inc2 -Ilib/pub1 -Ilib/pub2 -I$(OUT)/generated -o $@ --depfile $@.d
$(OUT)/%.cpp.o: $(OUT)/%.cpp
	@echo Building $@
	@g++ -c $< -o $@
$(OUT)/generated/generated.h: generated.txt
	@mkdir -p $(@D) && cp $< $@
clean:
	rm -f $(OUT)/*.cpp $(OUT)/*.o
.PRECIOUS: $(OUT)/%.cpp
-include $(wildcard $(OUT)/*.d)
