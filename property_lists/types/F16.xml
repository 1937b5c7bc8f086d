<?xml version="1.0" encoding="UTF-8"?>
<!-- General Dynamics F-16. See docs/reference/types.md. -->
<PropertyList>
  <name>F16</name>
  <model>AI/Aircraft/f16/Models/f-16.xml</model>
  <model-origin>
    <forward-m>-0.91</forward-m>
    <up-m>1.92</up-m>
  </model-origin>
  <length-m>13.84</length-m>
  <span-m>9.59</span-m>
  <nose-gear-forward-m>2.15</nose-gear-forward-m>
  <main-gear-forward-m>-1.49</main-gear-forward-m>
  <gear-track-m>2.28</gear-track-m>
  <wing-tip> <forward-m>-1.04</forward-m> <right-m>4.79</right-m> <up-m>1.76</up-m> </wing-tip>
  <tail-cone> <forward-m>-6.50</forward-m> <up-m>2.48</up-m> </tail-cone>
  <roof-m>2.78</roof-m> <belly-m>0.44</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>150</approach-speed-kt>
  <cruise-speed-kt>480</cruise-speed-kt>
  <max-speed-kt>1150</max-speed-kt>
  <acceleration-mps2>6.0</acceleration-mps2>
  <deceleration-mps2>4.0</deceleration-mps2>
  <climb-fpm>40000</climb-fpm>
  <descent-fpm>15000</descent-fpm>
  <ceiling-ft>50000</ceiling-ft>
  <max-bank-deg>78</max-bank-deg>
  <roll-deg-per-s>90</roll-deg-per-s>
  <runway-acceleration-mps2>5.0</runway-acceleration-mps2>
  <endurance-h>2.5</endurance-h>
  <payload-kg>7700</payload-kg>
  <ammunition>511</ammunition>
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
