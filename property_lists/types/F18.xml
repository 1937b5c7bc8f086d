<?xml version="1.0" encoding="UTF-8"?>
<!-- McDonnell Douglas F/A-18 Hornet. See docs/reference/types.md. -->
<PropertyList>
  <name>F18</name>
  <model>AI/Aircraft/F-18/Models/F-18.xml</model>
  <model-origin>
    <forward-m>-0.30</forward-m>
    <up-m>1.79</up-m>
  </model-origin>
  <length-m>15.39</length-m>
  <span-m>11.05</span-m>
  <nose-gear-forward-m>2.63</nose-gear-forward-m>
  <main-gear-forward-m>-2.50</main-gear-forward-m>
  <gear-track-m>2.97</gear-track-m>
  <wing-tip> <forward-m>-1.21</forward-m> <right-m>5.51</right-m> <up-m>2.27</up-m> </wing-tip>
  <tail-cone> <forward-m>-7.28</forward-m> <up-m>1.59</up-m> </tail-cone>
  <roof-m>2.86</roof-m> <belly-m>0.37</belly-m>
  <min-speed-kt>120</min-speed-kt>
  <approach-speed-kt>135</approach-speed-kt>
  <cruise-speed-kt>480</cruise-speed-kt>
  <max-speed-kt>1030</max-speed-kt>
  <acceleration-mps2>5.5</acceleration-mps2>
  <deceleration-mps2>4.0</deceleration-mps2>
  <climb-fpm>35000</climb-fpm>
  <descent-fpm>15000</descent-fpm>
  <ceiling-ft>50000</ceiling-ft>
  <max-bank-deg>78</max-bank-deg>
  <roll-deg-per-s>80</roll-deg-per-s>
  <runway-acceleration-mps2>5.0</runway-acceleration-mps2>
  <endurance-h>2.5</endurance-h>
  <payload-kg>6200</payload-kg>
  <ammunition>578</ammunition>
  <role>fighter</role>
  <hit-points>100</hit-points>
  <rounds-per-shot>10</rounds-per-shot>
  <sight-range-m>40000</sight-range-m>
  <weapon-range-m>2000</weapon-range-m>
  <weapon-damage>50</weapon-damage>
  <reload-s>1</reload-s>
  <hit-chance>0.7</hit-chance>
  <shot-speed-mps>1000</shot-speed-mps>
  <engages>aircraft</engages>
  <engages>helicopter</engages>
  <engages>vehicle</engages>
  <engages>ship</engages>
</PropertyList>
