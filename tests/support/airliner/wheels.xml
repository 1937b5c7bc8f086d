<?xml version="1.0" encoding="UTF-8"?>
<!-- Empty, it sinks 0.2 m on each wheel. A force holds the speed in taxi/speed-fps. -->
<fdm_config name="wheels" version="2.0" release="BETA">
  <metrics>
    <wingarea unit="M2">125</wingarea><wingspan unit="M">35</wingspan><chord unit="M">4</chord>
    <location name="AERORP" unit="M"><x>28</x><y>0</y><z>0</z></location>
    <location name="EYEPOINT" unit="M"><x>12.4</x><y>0</y><z>0.8</z></location>
    <location name="VRP" unit="M"><x>10</x><y>0</y><z>0</z></location>
  </metrics>
  <mass_balance>
    <ixx unit="KG*M2">800000</ixx><iyy unit="KG*M2">2000000</iyy><izz unit="KG*M2">2500000</izz>
    <emptywt unit="KG">50000</emptywt>
    <location name="CG" unit="M"><x>28.115</x><y>0</y><z>0</z></location>
    <pointmass name="load">
      <weight unit="KG">0</weight>
      <location unit="M"><x>28.115</x><y>0</y><z>0</z></location>
    </pointmass>
  </mass_balance>
  <ground_reactions>
    <contact type="BOGEY" name="nose">
      <location unit="M"><x>14.12</x><y>0</y><z>-3.2</z></location>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.005</rolling_friction>
      <spring_coeff unit="N/M">245000</spring_coeff><damping_coeff unit="N/M/SEC">49000</damping_coeff>
      <max_steer unit="DEG">30</max_steer><brake_group>NONE</brake_group>
    </contact>
    <contact type="BOGEY" name="left">
      <location unit="M"><x>29.67</x><y>-2.86</y><z>-3.2</z></location>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.005</rolling_friction>
      <spring_coeff unit="N/M">1103000</spring_coeff><damping_coeff unit="N/M/SEC">220600</damping_coeff>
      <max_steer unit="DEG">0</max_steer><brake_group>LEFT</brake_group>
    </contact>
    <contact type="BOGEY" name="right">
      <location unit="M"><x>29.67</x><y>2.86</y><z>-3.2</z></location>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.005</rolling_friction>
      <spring_coeff unit="N/M">1103000</spring_coeff><damping_coeff unit="N/M/SEC">220600</damping_coeff>
      <max_steer unit="DEG">0</max_steer><brake_group>RIGHT</brake_group>
    </contact>
  </ground_reactions>
  <external_reactions>
    <property value="0">taxi/speed-fps</property>
    <force name="drive" frame="BODY">
      <function>
        <product>
          <value>6000</value>
          <difference><property>taxi/speed-fps</property><property>velocities/u-fps</property></difference>
        </product>
      </function>
      <location unit="M"><x>28.115</x><y>0</y><z>-3</z></location>
      <direction><x>1</x><y>0</y><z>0</z></direction>
    </force>
  </external_reactions>
  <propulsion/>
  <aerodynamics/>
</fdm_config>
