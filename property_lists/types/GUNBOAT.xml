<?xml version="1.0" encoding="UTF-8"?>
<!-- A fast patrol boat: short range, so it chases. See docs/reference/types.md. -->
<PropertyList>
  <name>GUNBOAT</name>
  <category>ship</category>
  <model>combat/gunboat.ac</model>
  <length-m>22</length-m>
  <span-m>6</span-m>
  <cruise-speed-kt>25</cruise-speed-kt>
  <max-speed-kt>40</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <turn-radius-m>70</turn-radius-m>
  <endurance-h>30</endurance-h>
  <ammunition>400</ammunition>
  <role>warship</role>
  <hit-points>120</hit-points>
  <sight-range-m>8000</sight-range-m>
  <weapon-range-m>1500</weapon-range-m>
  <weapon-damage>20</weapon-damage>
  <reload-s>3</reload-s>
  <hit-chance>0.7</hit-chance>
  <shot-speed-mps>800</shot-speed-mps>
  <engages>ship</engages>
  <engages>helicopter</engages>
  <engages>aircraft</engages>
</PropertyList>
